import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";

interface Words {
  keywords: string;
  types: RegExp;
}

const SHARED_KEYWORDS =
  "break case const continue default discard else false for if return struct switch true while";

export const WGSL = language({
  keywords: "alias const_assert continuing diagnostic enable fn let loop override requires var",
  types:
    /^(bool|[fiu]32|f16|array|atomic|ptr|buffer|vec\d[fhiu]?|mat\dx\d[fh]?|sampler\w*|texture_\w+)$/,
});

/** HLSL, MSL and GLSL, and JSON too. */
export const C_FAMILY = language({
  keywords:
    "buffer cbuffer constant device do fragment groupshared highp in inout kernel layout namespace null out precision " +
    "register shared static template thread threadgroup typedef typename uniform using vertex",
  types:
    /^(void|array|atomic\w*_u?int|(packed_)?(bool|u?int|float|half)(\d(x\d)?|16_t\d?)?|[biu]?vec\d|mat\d(x\d)?|[iu]?(sampler|texture|image)\d\w+)$/,
});

function language({ keywords, types }: Words): Extension {
  const reserved = new Set(`${SHARED_KEYWORDS} ${keywords}`.split(" "));
  const word = (stream: StringStream) => {
    const text = stream.current();
    if (reserved.has(text)) {
      return "keyword";
    }
    if (types.test(text) || /^[A-Z]+[a-z]/.test(text)) {
      return "typeName";
    }
    return stream.peek() === "(" ? "labelName" : "variableName";
  };
  const parser = StreamLanguage.define({
    languageData: { commentTokens: { line: "//" } },
    startState: () => ({ comments: 0 }),
    token(stream, state) {
      // Block comments nest in WGSL, and no output has one.
      if (stream.match("/*")) {
        state.comments++;
        return "comment";
      }
      if (state.comments > 0) {
        if (stream.match("*/")) {
          state.comments--;
        } else {
          stream.match(/^.[^*/]*/s);
        }
        return "comment";
      }
      const simple = SIMPLE.find(([pattern]) => stream.match(pattern));
      if (simple) {
        return simple[1];
      }
      if (stream.match(/^[_\p{XID_Start}]\p{XID_Continue}*/u)) {
        return word(stream);
      }
      stream.next();
      return null;
    },
  });
  return [parser, syntaxHighlighting(classHighlighter)];
}

const SIMPLE: [RegExp, string][] = [
  [/^\/\/.*/, "comment"],
  [/^([@#]\w+|\[\[.*?\]\])/, "meta"],
  [/^"(\\.|[^"\\])*"/, "string"],
  [/^\.?\d([eEpP][+-]|[\w.])*/, "number"],
];
