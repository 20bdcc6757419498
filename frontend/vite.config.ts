import { fileURLToPath } from "node:url";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig(({ command }) => ({
  // Built addresses are relative to <base>, which the server rewrites when it runs below a path.
  base: command === "build" ? "./" : "/app/",
  plugins: [react(), tailwindcss()],
  resolve: { alias: { "@": fileURLToPath(new URL("./src", import.meta.url)) } },
  // The Content-Security-Policy allows no data: fonts.
  build: { assetsInlineLimit: 0 },
  server: {
    proxy: {
      "/graphql": { target: "http://127.0.0.1:8080", ws: true },
      "/api": { target: "http://127.0.0.1:8080" },
    },
  },
  // A zone with an offset and summer time, so that confusing local time with UTC fails.
  test: { include: ["src/**/*.test.ts", "scripts/*.test.js"], env: { TZ: "Europe/Berlin" } },
}));
