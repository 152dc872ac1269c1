//! The Language Server Protocol, over standard input and output.

mod diagnostics;
mod document;
mod draft;
mod language;
mod navigation;
mod server;
mod settings;
mod tokens;

pub use server::Server;

use anyhow::{Result, ensure};
use gen_lsp_types::LspNotificationMethod::Exit;
use lsp_server::{Connection, ErrorCode, Message, Response};
use std::panic::{self, AssertUnwindSafe};

/// Serves one editor until it says to exit. That is an error if it has not shut the server down.
pub fn serve() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let mut server = Server::default();
    let mut next = connection.receiver.recv().ok();
    while let Some(message) = next {
        let id = match &message {
            Message::Notification(notification) if notification.method == Exit.as_str() => break,
            Message::Request(request) => Some(request.id.clone()),
            _ => None,
        };
        let response = surviving(|| server.receive(message)).unwrap_or_else(|| {
            let excuse = "Tinct has met a fault of its own".to_owned();
            id.map(|id| Response::new_err(id, ErrorCode::InternalError as i32, excuse))
        });
        if let Some(response) = response {
            connection.sender.send(response.into())?;
        }
        // When edits come faster than they are checked, only the last is.
        next = connection.receiver.try_recv().ok();
        if !matches!(next, Some(Message::Notification(_))) {
            for news in surviving(|| server.news()).unwrap_or_default() {
                connection.sender.send(news.into())?;
            }
        }
        next = next.or_else(|| connection.receiver.recv().ok());
    }
    drop(connection);
    threads.join()?;
    ensure!(server.is_shut_down(), "the editor left without shutting the server down");
    Ok(())
}

/// A panic goes to standard error, which editors log. The next edit may well be rid of its cause.
fn surviving<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}
