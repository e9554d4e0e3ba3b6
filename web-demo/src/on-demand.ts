/** A part of the page that is loaded on demand did not arrive. The page words this itself. */
export class DownloadError extends Error {}

/** Takes a dynamic import, whose own failure has no type to tell it by. */
export function onDemand<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch((cause: unknown) => {
    throw new DownloadError("A part of the page could not be downloaded.", { cause });
  });
}
