// Starts `tinct lsp`, and starts it again when its settings change.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("Tinct", { log: true });

  async function restart(): Promise<void> {
    await deactivate();
    const settings = workspace.getConfiguration("tinct");
    const command = settings.get("path", "tinct");
    // Windows looks for a command in the working folder first, so that must not be the workspace.
    const server = { command, args: ["lsp"], options: { cwd: context.extensionPath } };
    client = new LanguageClient("tinct", "Tinct", server, {
      documentSelector: [{ language: "wgsl" }],
      initializationOptions: {
        lineWidth: settings.get("lineWidth"),
        features: settings.get("features"),
      },
      outputChannel,
    });
    await client.start().catch(() => {
      window.showErrorMessage("Tinct did not start. Install it, or set tinct.path.");
    });
  }

  // One at a time, so that no server is left running unowned.
  let started = restart();
  const listener = workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("tinct")) {
      started = started.then(restart, restart);
    }
  });
  context.subscriptions.push(outputChannel, listener);
  await started;
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
}
