export function ListSkeleton() {
  return (
    <div role="status" aria-label="Loading links" className="divide-y motion-safe:animate-pulse">
      {["w-2/5", "w-3/5", "w-1/2"].map((width) => (
        <div key={width} className="flex h-24 items-center gap-3 px-3 sm:px-4 lg:h-10">
          <div className="hidden size-6 rounded-full bg-sunken sm:block" />
          <div className="flex flex-1 gap-3 max-lg:flex-col lg:items-center lg:gap-16">
            <div className="h-3.5 w-44 rounded-full bg-sunken" />
            <div className={`h-3 rounded-full bg-sunken ${width}`} />
          </div>
          <div className="h-5 w-9 rounded-full bg-sunken" />
        </div>
      ))}
    </div>
  );
}
