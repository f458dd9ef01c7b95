/**
 * Parses and normalizes what people write: text, numbers, dates and time zones. These classes
 * define which spellings are equal. Read {@link Texts} first, then {@link NumberParser} and {@link
 * MomentParser}.
 */
package tagjoin.data.text;
