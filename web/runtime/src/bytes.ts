/** Gives a view of the same bytes, since Pyodide takes no Buffer. */
export function bytesForPython(buffer: Buffer): Uint8Array {
  return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
}
