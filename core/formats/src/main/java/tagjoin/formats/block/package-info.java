/**
 * Files of row blocks: the checksummed SequenceFiles that one stage leaves for the next, and the
 * rows that a task spills to local disk. Read {@link BlockWriter} first.
 */
package tagjoin.formats.block;
