//! A rough WGSL tokeniser. It shares nothing with Tinct's, so that the two cannot share a fault.

/// Tokens of one class can often stand in for each other without breaking the grammar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Class {
    Name,
    /// A name where it is declared.
    NewName,
    Callee,
    Member,
    Attribute,
    Literal,
    Type,
    Declarator,
    Jump,
    Keyword,
    /// An address space or an access mode.
    Qualifier,
    Prefix,
    Operator,
    Assignment,
    Punctuation,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    /// The blank space and comments before it.
    pub gap: &'a str,
    pub text: &'a str,
    pub class: Class,
}

impl Class {
    /// Spellings worth trying that a shader may not happen to contain, separated by spaces.
    pub(super) fn spellings(self) -> &'static str {
        match self {
            Class::Literal => {
                "0 1 2 3 4 16 32 256 0u 1u 4u 32u 0i 1i 0.0 1.0 0.5 0f 1f 0h 1h true false \
                 2147483647 2147483648 4294967295 4294967295u 4294967296 9223372036854775807 \
                 65504h 65536.0 3e38 3e38f 1e39 1e308 1e-45 0x1p-149f 0x80000000"
            }
            Class::Type => {
                "bool i32 u32 f32 f16 vec2 vec3 vec4 vec2f vec3f vec4f vec2i vec3i vec4i vec2u \
                 vec3u vec4u vec2h vec4h mat2x2 mat3x3 mat4x4 mat2x2f mat3x2f mat4x4f array atomic \
                 ptr buffer sampler sampler_comparison"
            }
            Class::Member => "x y z w r a xy yx xx rg xyz zyx xyzw rgba fract exp old_value",
            Class::Declarator => "let var const override",
            Class::Jump => "break continue return discard",
            Class::Keyword => {
                "alias case const_assert continuing default diagnostic else enable fn for if loop \
                 requires struct switch while"
            }
            Class::Qualifier => {
                "function private workgroup uniform storage immediate read write read_write"
            }
            Class::Prefix => "- ! ~ & *",
            Class::Operator => "+ - * / % & | ^ << >> && || == != < > <= >=",
            Class::Assignment => "= += -= *= /= %= &= |= ^= <<= >>=",
            Class::Punctuation => "( ) [ ] { } , ; : . @ -> ++ -- _",
            Class::Name | Class::NewName | Class::Callee | Class::Attribute => "",
        }
    }
}

pub(super) fn tokenize(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = source;
    loop {
        let gap;
        (gap, rest) = rest.split_at(rest.len() - skip_gap(rest).len());
        if rest.is_empty() {
            return tokens;
        }
        let text;
        (text, rest) = rest.split_at(token_length(rest));
        let previous =
            tokens.last().map_or(("", Class::Punctuation), |last| (last.text, last.class));
        tokens.push(Token { gap, text, class: classify(previous, gap, text, rest) });
    }
}

/// The inverse of [`tokenize`], less any gap at the end.
pub(super) fn spell(tokens: &[Token]) -> String {
    tokens.iter().flat_map(|token| [token.gap, token.text]).collect()
}

fn skip_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}

fn token_length(text: &str) -> usize {
    let length = if is_number(text) {
        let exponent = if text.starts_with("0x") { ['p', 'P'] } else { ['e', 'E'] };
        let continues = |&(at, next): &(usize, char)| {
            is_word(next) || next == '.' || "+-".contains(next) && text[..at].ends_with(exponent)
        };
        text.char_indices().find(|next| !continues(next)).map(|(at, _)| at)
    } else if text.starts_with(is_word) {
        text.find(|next| !is_word(next))
    } else {
        let classes = [Class::Prefix, Class::Operator, Class::Assignment, Class::Punctuation];
        let symbols = classes.into_iter().flat_map(|class| class.spellings().split(' '));
        let longest = symbols.filter(|symbol| text.starts_with(symbol)).map(str::len).max();
        longest.or(text.chars().next().map(char::len_utf8))
    };
    length.unwrap_or(text.len())
}

/// A guess from the neighbours, which is right for shaders as people lay them out.
fn classify(previous: (&str, Class), gap: &str, text: &str, rest: &str) -> Class {
    use Class::*;
    let is = |class: Class| class.spellings().split(' ').any(|spelling| spelling == text);
    let is_shaped = |prefix| text.strip_prefix(prefix).is_some_and(is_number);
    let follows_operand = matches!(previous, (")" | "]", _) | (_, Name | Member | Literal));
    match previous {
        _ if is_number(text) => Literal,
        ("@", _) => Attribute,
        (".", _) => Member,
        _ if is_shaped("vec") || is_shaped("mat") || text.starts_with("texture_") => Type,
        // The brackets of a template list.
        _ if text.starts_with(['<', '>']) && gap.is_empty() => Punctuation,
        _ if is(Prefix) && !follows_operand => Prefix,
        _ if let Some(class) = LISTED.into_iter().find(|&class| is(class)) => class,
        ("fn" | "struct" | "alias", _) | (_, Declarator) => NewName,
        _ if rest.starts_with('(') => Callee,
        _ if rest.trim_start().starts_with(':') => NewName,
        _ => Name,
    }
}

/// The classes that a token's spelling alone can tell.
const LISTED: [Class; 9] = {
    use Class::*;
    [Literal, Type, Declarator, Jump, Keyword, Qualifier, Operator, Assignment, Punctuation]
};

#[cfg(test)]
mod tests {
    use super::Class::*;
    use super::*;

    #[test]
    fn tokens_have_classes_and_keep_the_source() {
        let source = "@id /* c */ let é: vec3h // d\n <<= f(-.5e-3-0xe+v.xy";
        let tokens = tokenize(source);
        assert_eq!(spell(&tokens), source);
        let found = tokens.iter().filter(|token| token.class != Punctuation);
        let expected = [
            ("id", Attribute),
            ("let", Declarator),
            ("é", NewName),
            ("vec3h", Type),
            ("<<=", Assignment),
            ("f", Callee),
            ("-", Prefix),
            (".5e-3", Literal),
            ("-", Operator),
            ("0xe", Literal),
            ("+", Operator),
            ("v", Name),
            ("xy", Member),
        ];
        assert_eq!(Vec::from_iter(found.map(|token| (token.text, token.class))), expected);
    }
}
