import { useId, useSyncExternalStore } from "react";
import { classNames } from "@/lib/class-names";
import { chooseTheme, theme, themeChoices } from "./theme";

export function ThemePicker() {
  const name = useId();
  const current = useSyncExternalStore(theme.subscribe, theme.get);
  return (
    <fieldset aria-label="Theme" className="flex shrink-0 rounded-full bg-sunken p-0.5">
      {themeChoices.map(({ value, label, icon: Icon }) => (
        <span
          key={value}
          className={classNames(
            "relative grid size-7 place-items-center rounded-full text-ink-subtle hover:text-ink",
            "has-checked:bg-surface has-checked:text-ink has-checked:shadow-card",
          )}
        >
          <Icon className="size-3.5" />
          <input
            type="radio"
            name={name}
            aria-label={label}
            title={label}
            checked={current === value}
            onChange={() => chooseTheme(value)}
            className="absolute inset-0 cursor-pointer appearance-none rounded-full outline-offset-0"
          />
        </span>
      ))}
    </fieldset>
  );
}
