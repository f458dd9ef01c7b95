/**
 * Checks inputs that are tagjoin's own outputs against the reports that were published with them.
 * Start with {@link PublishedInputs}.
 */
package tagjoin.ingest.published;
