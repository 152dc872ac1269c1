export async function fetchModule(url: URL): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot load ${url}: status ${response.status}`);
  }
  // Streaming would need the server to know the module's media type.
  return WebAssembly.compile(await response.arrayBuffer());
}
