/**
 * Reads a YAML job file into a {@code JobSpec}, and reports each mistake with its line. Read {@link
 * JobFile} first. It passes each part of the file to a class such as {@code TableSection}, and
 * those read their values through {@code Section} and {@code Setting}.
 */
package tagjoin.spec.yaml;
