/**
 * The contract that each output format fulfils: writing a part, and reading it back for validation.
 * {@link PartFormat} is its only type.
 */
package tagjoin.formats.part;
