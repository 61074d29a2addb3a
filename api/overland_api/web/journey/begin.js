export function beginJourney() {}
