// Moves the point at which Python reports a stack overflow. diceytable_ls/bundled/json_depth.py says why.
import type { PyodideInterface } from "pyodide";

/** C functions of the runtime, which Pyodide keeps under a private name. The stack grows downward from its base. */
interface Runtime {
  _emscripten_stack_get_base(): number;
  _emscripten_stack_get_current(): number;
  _emscripten_stack_get_end(): number;
  _PyThreadState_Get(): number;
  _PyUnstable_ThreadState_SetStackProtection(thread: number, end: number, size: number): number;
}

export function stackLimiterOf(python: PyodideInterface): (bytes?: number) => void {
  const runtime = (python as unknown as { _module: Runtime })._module;
  return (bytes) => {
    const end = bytes ? runtime._emscripten_stack_get_current() - bytes : runtime._emscripten_stack_get_end();
    const size = runtime._emscripten_stack_get_base() - end;
    runtime._PyUnstable_ThreadState_SetStackProtection(runtime._PyThreadState_Get(), end, size);
  };
}
