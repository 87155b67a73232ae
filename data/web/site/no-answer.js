/** The question was not refused but went unanswered, so it is worth asking again. */
export class NoAnswer extends Error {}
