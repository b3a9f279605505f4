// Named pieces in one buffer: a line of JSON with each name and size, then the contents.
// remi.cli.site.code.pack writes the app's files in this form.

export function joinPieces(pieces) {
  const index = JSON.stringify(pieces.map(([name, bytes]) => [name, bytes.length]));
  return new Blob([index, "\n", ...pieces.map(([, bytes]) => bytes)]);
}

export function splitPieces(buffer) {
  const bytes = new Uint8Array(buffer);
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const pieces = index.map(([name, size]) => [name, bytes.subarray(end, (end += size))]);
  if (end !== bytes.length) throw new Error("The stored pieces are cut short");
  return pieces;
}
