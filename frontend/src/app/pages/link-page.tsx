export function LinkPage() {
  return <h1 className="text-title">Link</h1>;
}
