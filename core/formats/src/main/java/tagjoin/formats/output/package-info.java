/**
 * The contents of an output folder: the format of its parts, and the names of the files beside
 * them. Read {@link PartFormats} first.
 */
package tagjoin.formats.output;
