export function SettingsPage() {
  return <h1 className="text-title">Settings</h1>;
}
