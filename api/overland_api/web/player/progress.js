export function showProgress() {}
