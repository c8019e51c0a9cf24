// Why a request failed: in the server's words, if it `said` any.
export function explainFailure(status, said) {
  if (said) return said;
  return [401, 403].includes(status) ? "You may have been signed out: reload this page." : "The server could not be reached, or could not take it.";
}
