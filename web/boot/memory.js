// Python's memory as stored. Pyodide's own snapshot is a header and then all 30 MB, most of it never
// touched; leaving those stretches out halves both the reading and the memory that a start takes.
import { joinPieces, splitPieces } from "./pieces.js";

const STRETCH = 1 << 19;

export function storableMemory(whole) {
  const headerSize = new Uint32Array(whole.buffer, 0, 2)[1];
  const memory = whole.subarray(headerSize);
  const pieces = [[memory.length, whole.subarray(0, headerSize)]];
  for (let at = 0; at < memory.length; at += STRETCH) {
    const stretch = memory.subarray(at, at + STRETCH);
    if (stretch.some(Boolean)) pieces.push([at, stretch]);
  }
  return joinPieces(pieces);
}

// Pyodide's options for a start from `stored`. It reads its header, and finds the memory in place.
export function restoringOptions(stored, createModule) {
  const [[size, header], ...stretches] = splitPieces(stored);
  return {
    _loadSnapshot: header.slice(),
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      if (size > module.HEAP8.length) module.growMemory(size);
      for (const [at, stretch] of stretches.splice(0)) module.HEAPU8.set(stretch, at);
      return module;
    },
  };
}
