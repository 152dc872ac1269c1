import type { Struct } from "tinct";
import { element } from "../dom";
import type { Job } from "../job";
import { type Piece, piecesOf, ROW_BYTES, splitAtRows } from "./pieces";

const COLORS = 6;

/** A picture of each struct's bytes, sixteen to a row. */
export function layouts({ reflection: { structs } }: Job): Node[] {
  if (structs.length === 0) {
    return [element("p", { className: "empty" }, "The shader has no struct.")];
  }
  return structs.map((struct) => {
    const size = `${struct.size} bytes${struct.runtimeSized ? " with one element" : ""}`;
    const cells = piecesOf(struct, structs)
      .flatMap(splitAtRows)
      .flatMap((piece) => cellsOf(piece, struct));
    return element(
      "article",
      { className: "card" },
      element(
        "h2",
        {},
        struct.name,
        element("small", {}, `${size}, aligned to ${struct.alignment}`),
      ),
      element("div", { className: "bytes" }, ...cells),
    );
  });
}

/** The piece, after its row's offset if it starts one. */
function cellsOf({ offset, size, label, member }: Piece, struct: Struct): Node[] {
  const className = member === undefined ? "padding" : `member color-${member % COLORS}`;
  const cell = element("div", { className, title: `${label}: ${size} bytes at ${offset}` }, label);
  cell.style.gridColumn = `span ${Math.min(size, ROW_BYTES)}`;
  if (size > ROW_BYTES) {
    cell.append(element("small", {}, `${size} bytes`));
  } else if (member !== undefined && struct.members[member].offset === offset) {
    cell.append(element("small", {}, struct.members[member].type.wgsl));
  }
  return offset % ROW_BYTES === 0 ? [element("span", {}, `${offset}`), cell] : [cell];
}
