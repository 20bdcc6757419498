// Runs before the first paint, so that a remembered theme never flashes the other one.
// It is a file because the Content-Security-Policy forbids inline scripts.
try {
  const theme = localStorage.getItem("linnet.theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked: the system's theme applies.
}
