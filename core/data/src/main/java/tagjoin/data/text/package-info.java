/**
 * Parses and normalizes strings: text, numbers, dates and time zones. These classes define which
 * spellings are equal, and the fast paths on bytes must agree with them. Read {@link Texts} first,
 * then {@link Numbers} and {@link Dates}.
 */
package tagjoin.data.text;
