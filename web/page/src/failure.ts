// What can go wrong before Python runs, or with Python itself. Python words every other failure.

export class Failure extends Error {
  constructor(
    problem: string,
    readonly advice: string,
    /** For a bug report. */
    readonly details?: string,
  ) {
    super(problem);
  }
}

export function browserTooOld(): Failure {
  return new Failure(
    "This browser is too old for the checker, or has WebAssembly switched off.",
    "Update it, or open this page in a current Chrome, Edge or Firefox.",
  );
}

export function pageNotDownloaded(): Failure {
  return new Failure("A part of this page could not be downloaded.", "Check your connection, and try again.");
}

export function crashed(details: string): Failure {
  return new Failure(
    "The checker stopped before it had finished.",
    "That says nothing about your mod. If it happens again, update your browser or report the details below.",
    details,
  );
}

export function asFailure(error: unknown): Failure {
  return error instanceof Failure ? error : crashed(String(error));
}
