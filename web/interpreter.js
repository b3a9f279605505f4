// PyScript loads this in place of Pyodide. The page has begun to start Python already, from a snapshot
// where there is one, so PyScript only takes it over.
export const loadPyodide = () => globalThis.remi.python;
