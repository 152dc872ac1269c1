import { defineConfig } from "vite";

export default defineConfig({
  // The built page works from any folder of any static server.
  base: "./",
  build: { chunkSizeWarningLimit: 600 },
  preview: { host: "127.0.0.1" },
});
