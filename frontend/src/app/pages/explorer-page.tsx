export function ExplorerPage() {
  return <h1 className="text-title">API explorer</h1>;
}
