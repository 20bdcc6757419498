import { ApiDescription } from "@/components/api-description";
import { Button } from "@/components/button";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { useLoaded } from "@/lib/use-loaded";
import { documentUrl, loadOpenApi, routesOf } from "./openapi";
import { RouteEntry } from "./route-entry";

export function RestReference() {
  const [api, load] = useLoaded(loadOpenApi);

  if (!api) return <LoadingState onRetry={load} />;
  if (api === "failed") {
    return (
      <div className="mt-4 flex flex-col items-start gap-3">
        <Notice tone="danger">The reference could not be loaded.</Notice>
        <Button onClick={load}>Try again</Button>
      </div>
    );
  }
  return (
    <div className="mt-1 flex max-w-6xl flex-col gap-6">
      <div className="flex max-w-3xl flex-col gap-2">
        <p className="wrap-anywhere text-ink-muted">
          Requests go to <code className="text-caption text-ink">{api.servers[0].url}</code>. Code generators
          and no-code tools can read the{" "}
          <a href={documentUrl()} className="text-link">
            OpenAPI document
          </a>
          .
        </p>
        <ApiDescription text={api.info.description} />
        <ApiDescription text="The commands expect your token in `$TOKEN`, and a link's id in `$ID`." />
      </div>
      {api.tags.map(({ name, description }) => (
        <section key={name} aria-label={name}>
          <h2 className="font-semibold text-lead">{name}</h2>
          <ApiDescription text={description} />
          <div className="card mt-2 divide-y">
            {routesOf(api, name).map((route) => (
              <RouteEntry key={route.operationId} api={api} route={route} />
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}
