export function Logo() {
  return (
    <span className="flex items-center gap-2.5 text-heading">
      <img src="favicon.svg" alt="" width={30} height={30} />
      Linnet
    </span>
  );
}
