/**
 * The contract that each output format fulfils: writing a part, and reading it back for validation.
 * Start with {@link PartFormat}.
 */
package tagjoin.formats.part;
