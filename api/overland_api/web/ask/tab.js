export function askTab() {}
