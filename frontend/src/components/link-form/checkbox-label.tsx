export function CheckboxLabel({ name, note }: { name: string; note: string }) {
  return (
    <>
      <span className="block font-medium">{name}</span>
      <span className="block text-caption text-ink-subtle">{note}</span>
    </>
  );
}
