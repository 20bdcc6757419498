export function ListSkeleton() {
  return (
    <div role="status" aria-label="Loading links" className="divide-y motion-safe:animate-pulse">
      {["w-2/5", "w-3/5", "w-1/2"].map((width) => (
        <div key={width} className="flex h-19 items-center gap-4 px-3 sm:px-4">
          <div className="hidden size-9 rounded-full bg-sunken sm:block" />
          <div className="flex-1 space-y-3">
            <div className="h-3.5 w-44 rounded-full bg-sunken" />
            <div className={`h-3 rounded-full bg-sunken ${width}`} />
          </div>
          <div className="h-5 w-9 rounded-full bg-sunken" />
        </div>
      ))}
    </div>
  );
}
