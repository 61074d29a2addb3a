export function journeyTab() {}
