/**
 * JSON for manifests, reports and tasks, and the fingerprints that tell whether a stored result is
 * up to date. Read {@link Json} first, then {@link Fingerprint}.
 */
package tagjoin.common.json;
