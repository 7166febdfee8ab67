// Saves the file that the server has just made, once.
export default function ({ data }) {
  if (window.logkinSaved === data.token) return;
  window.logkinSaved = data.token;
  const link = { href: `logkin-download/${data.token}`, download: data.name };
  Object.assign(document.createElement("a"), link).click();
}
