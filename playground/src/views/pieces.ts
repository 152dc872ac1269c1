// Cuts a struct into the pieces that its picture shows.

import type { Struct, Type } from "tinct";

export const ROW_BYTES = 16;
/** A member may be gigabytes long, so only its start is drawn piece by piece. */
const MOST_PIECES_OF_A_MEMBER = 12;

export interface Piece {
  offset: number;
  size: number;
  label: string;
  /** The index of the member that it is part of. Padding has none. */
  member?: number;
}

/** Every byte of the struct, in order. */
export function piecesOf(struct: Struct, structs: Struct[]): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  const add = (piece: Piece) => {
    if (piece.offset > end) {
      pieces.push({ offset: end, size: piece.offset - end, label: "padding" });
    }
    pieces.push(piece);
    end = piece.offset + piece.size;
  };
  for (const [member, { name, offset, type }] of struct.members.entries()) {
    let count = 0;
    for (const leaf of leaves(type, offset, name, structs)) {
      if (count++ === MOST_PIECES_OF_A_MEMBER) {
        add({
          offset: leaf.offset,
          size: offset + type.size - leaf.offset,
          label: `the rest of ${name}`,
          member,
        });
        break;
      }
      add({ ...leaf, member });
    }
  }
  add({ offset: struct.size, size: 0, label: "" });
  return pieces.slice(0, -1);
}

/** Scalars, vectors and the columns of matrices. None of them crosses a row. */
function* leaves(type: Type, offset: number, label: string, structs: Struct[]): Generator<Piece> {
  if (type.kind === "struct") {
    for (const member of structs[type.index].members) {
      yield* leaves(member.type, offset + member.offset, `${label}.${member.name}`, structs);
    }
  } else if (type.kind === "array") {
    for (let index = 0; index < (type.count ?? 1); index++) {
      yield* leaves(type.element, offset + index * type.stride, `${label}[${index}]`, structs);
    }
  } else if (type.kind === "matrix") {
    const size = type.rows * (type.scalar === "f16" ? 2 : 4);
    for (let index = 0; index < type.columns; index++) {
      yield { offset: offset + index * type.stride, size, label: `${label}[${index}]` };
    }
  } else {
    yield { offset, size: type.size, label };
  }
}

/** Splits a piece where rows end. A run of whole rows stays as one. */
export function splitAtRows(piece: Piece): Piece[] {
  const end = piece.offset + piece.size;
  const first = Math.min(Math.ceil(piece.offset / ROW_BYTES) * ROW_BYTES, end);
  const last = Math.max(Math.floor(end / ROW_BYTES) * ROW_BYTES, first);
  return [
    [piece.offset, first],
    [first, last],
    [last, end],
  ]
    .filter(([from, to]) => from < to)
    .map(([from, to]) => ({ ...piece, offset: from, size: to - from }));
}
