//! The slow way through an expression, for once there is an error or an editor is taking notes. It
//! keeps errors from the rules, so that the usual way need not look for them.

use crate::checker::Checker;
use crate::failure::Failure;
use crate::operand::Operand;
use tinct_syntax::tree::Node;

impl Checker<'_> {
    /// Checks the rest of `nodes`, one of which has failed. The stack was `depth` deep before them.
    #[cold]
    pub(super) fn go_on_after(
        &mut self,
        failed: &Node,
        failure: Failure,
        nodes: &[Node],
        depth: usize,
        is_target: bool,
    ) {
        let position = nodes.element_offset(failed).expect("it is one of them");
        let (met, rest) = nodes.split_at(position + 1);
        self.abandon(met, depth, failure);
        self.push_one_by_one(rest, is_target);
    }

    #[cold]
    pub(super) fn push_one_by_one(&mut self, nodes: &[Node], is_target: bool) {
        match self.notes {
            Some(_) => self.note_nodes(nodes, is_target),
            None => nodes.iter().for_each(|node| self.push_after_error(node, is_target)),
        }
    }

    /// Checks a node whose operands may be errors.
    pub(crate) fn push_after_error(&mut self, node: &Node, is_target: bool) {
        let (depth, nodes) = (self.operands.len(), std::slice::from_ref(node));
        let operands = &self.operands[depth - node.operand_count()..];
        if self.has_given_up() || operands.iter().any(Operand::is_error) {
            self.abandon(nodes, depth, Failure::Consequence);
        } else {
            self.push_nodes(nodes, is_target);
        }
    }

    /// Makes an error the result of the last of `nodes`, before which the stack had this `depth`.
    #[cold]
    fn abandon(&mut self, nodes: &[Node], depth: usize, failure: Failure) {
        let span = nodes[nodes.len() - 1].span;
        let depth = nodes.iter().fold(depth, |depth, node| depth + 1 - node.operand_count());
        self.operands.truncate(depth - 1);
        self.operands.push(Operand::error(span));
        self.recover::<()>(Err(failure));
        self.guards.abandon_within(span);
    }
}
