//! The style: what separates each token from the next. The tokens are known to follow the grammar.

use crate::cursor::Cursor;
use crate::cursor::Separator::{self, *};
use crate::layout::Break::{Brace, Fill, Lead, Line, Soft};
use crate::shapes::List;
use tinct_syntax::TokenKind::{self, *};

impl Cursor<'_, '_> {
    pub(crate) fn module(&mut self) {
        let mut follows_braces = false;
        while self.peek() != End {
            if self.peek() == Semicolon {
                self.copy(Glue);
                continue;
            }
            let mut kinds = self.rest.iter().map(|token| token.kind);
            let has_braces =
                kinds.find(|kind| matches!(kind, Semicolon | OpenBrace)) == Some(OpenBrace);
            let stands_apart = (has_braces || follows_braces) && self.previous.kind != End;
            self.separate(if stands_apart { Blank } else { Newline });
            self.layout.flush();
            self.statement();
            follows_braces = has_braces;
        }
        self.separate(if follows_braces { Blank } else { Newline });
    }

    /// A declaration, a directive, a statement, or one clause of an `if` or a `switch`.
    fn statement(&mut self) {
        self.attributes();
        let keyword = self.peek();
        self.layout.begin(true);
        self.phrase();
        while self.peek() == Comma {
            if matches!(self.ahead(1), Colon | OpenBrace | Semicolon) {
                self.trailing_comma(false);
            } else {
                self.copy(Glue);
                self.separate(Maybe(Fill));
            }
            self.phrase();
        }
        if self.peek() == Semicolon {
            self.layout.end();
            return self.copy(Glue);
        }
        self.layout.reserve(" {".len() as u64);
        self.cross(Maybe(Brace), true);
        self.layout.end();
        self.braces(if keyword == Struct { Self::member } else { Self::statement });
    }

    /// Those of a function have a line to themselves. Others stay with what they are on, if it fits.
    fn attributes(&mut self) {
        if self.peek() != At {
            return;
        }
        while self.peek() == At {
            self.copy(Space);
            self.copy(Glue);
            if self.peek() == OpenParen {
                self.list(List::Tight);
            }
        }
        self.separate(match self.peek() {
            Fn => Maybe(Line),
            OpenBrace => Space,
            _ => Maybe(Fill),
        });
    }

    fn braces(&mut self, item: fn(&mut Self)) {
        self.layout.begin(true);
        self.copy(Glue);
        let is_empty = self.peek() == CloseBrace;
        while self.peek() != CloseBrace {
            self.separate(match (self.previous.kind, self.peek()) {
                (CloseBrace, Else) => Space,
                (CloseBrace | Semicolon, Semicolon) => Glue,
                _ => Newline,
            });
            item(self);
        }
        self.close(if is_empty { Glue } else { Newline });
    }

    fn member(&mut self) {
        self.item();
        match (self.peek(), self.ahead(1)) {
            (Comma, CloseBrace) | (CloseBrace, _) => self.trailing_comma(true),
            _ => self.copy(Glue),
        }
    }

    /// A member, a parameter, an argument, or a part of a `for` header.
    fn item(&mut self) {
        self.attributes();
        self.layout.begin(true);
        self.phrase();
        self.layout.end();
    }

    /// Tokens up to a comma, a semicolon, a brace, or a bracket that closes.
    fn phrase(&mut self) {
        let mut follows_prefix = false;
        loop {
            let (previous, next) = (self.previous.kind, self.peek());
            let separator = spacing(previous, next, follows_prefix);
            follows_prefix = false;
            match next {
                Comma | Semicolon | OpenBrace => break,
                CloseParen | CloseBracket | CloseBrace | TemplateEnd => break,
                OpenParen if previous == For => self.for_header(),
                OpenParen if matches!(previous, Identifier | TemplateEnd | Diagnostic) => {
                    let call = self.shapes.list(self.previous.span.end);
                    self.list(call.unwrap_or(List::Tight));
                }
                OpenParen | OpenBracket => self.enclosed(separator),
                TemplateStart => self.list(List::Tight),
                Fn => self.signature(),
                PlusPlus | MinusMinus if matches!(self.ahead(1), Semicolon | CloseParen) => {
                    self.copy(Glue);
                }
                _ if (Equal..=ShiftRightEqual).contains(&next) => {
                    self.copy(Space);
                    self.separate(Maybe(Lead));
                }
                _ if (Bang..=MinusMinus).contains(&next) => {
                    let is_binary = ends_operand(previous);
                    self.copy(match is_binary {
                        // It would be alone on its line.
                        true if self.is_followed_by_remark() => Space,
                        true => Maybe(self.shapes.operator_break()),
                        false => separator,
                    });
                    follows_prefix = !is_binary || next == MinusMinus;
                }
                _ => self.copy(separator),
            }
        }
    }

    fn signature(&mut self) {
        self.copy(Glue);
        self.copy(Space);
        self.list(if self.ahead(1) == CloseParen { List::Tight } else { List::Column });
    }

    /// Items with commas between them, in parentheses or in a template list.
    fn list(&mut self, list: List) {
        let is_closer = |kind| matches!(kind, CloseParen | TemplateEnd);
        let edge = if list == List::Tight { Glue } else { Maybe(Soft) };
        self.open(Glue);
        let (mut count, mut comma_starts_line) = (0, false);
        while !is_closer(self.peek()) {
            self.separate(match list {
                _ if count == 0 => edge,
                List::Tight => Space,
                List::Table if comma_starts_line || self.starts_line() => Newline,
                List::Table => Maybe(Fill),
                List::Grid(size) if count % usize::from(size) != 0 => Maybe(Fill),
                List::Grid(_) | List::Column => Maybe(Line),
            });
            self.item();
            count += 1;
            if self.peek() == Comma && !is_closer(self.ahead(1)) {
                comma_starts_line = self.starts_line();
                self.copy(Glue);
            } else {
                self.trailing_comma(list != List::Tight);
            }
        }
        self.close(edge);
    }

    /// An expression in parentheses, or an index.
    fn enclosed(&mut self, separator: Separator) {
        let is_one_token = matches!(self.ahead(2), CloseParen | CloseBracket);
        let edge = if is_one_token { Glue } else { Maybe(Soft) };
        self.open(separator);
        self.separate(edge);
        self.phrase();
        self.close(edge);
    }

    fn for_header(&mut self) {
        let is_empty = self.ahead(1) == Semicolon && self.ahead(2) == Semicolon;
        self.open(Space);
        self.separate(Maybe(Soft));
        self.item();
        while self.peek() == Semicolon {
            self.copy(Glue);
            if self.peek() != CloseParen {
                self.separate(if is_empty && self.peek() == Semicolon {
                    Glue
                } else {
                    Maybe(Line)
                });
                self.item();
            }
        }
        self.close(Maybe(Soft));
    }

    /// Starts a group of brackets with its first token.
    fn open(&mut self, separator: Separator) {
        self.reach(separator);
        self.layout.begin(true);
        self.copy(Glue);
    }
}

fn ends_operand(kind: TokenKind) -> bool {
    matches!(kind, Identifier | Number | True | False | CloseParen | CloseBracket | TemplateEnd)
}

fn spacing(previous: TokenKind, next: TokenKind, follows_prefix: bool) -> Separator {
    match (previous, next) {
        // Together, these would be read as other tokens.
        (Number, Dot) | (And, And) | (Minus | MinusMinus, Minus | MinusMinus) => Space,
        (Dot | At, _) | (_, Dot | Colon | OpenBracket) => Glue,
        _ if follows_prefix => Glue,
        _ => Space,
    }
}
