import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "@/app/app";
import { guardAgainstRepeats } from "@/lib/repeat-guard";
import "@/styles/main.css";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

guardAgainstRepeats();

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
