/**
 * Messages and errors for the user. Read {@link Message} first: it keeps a file's values out of the
 * places that others can read. {@link TagjoinException} adds the exit code, and {@link
 * SettingChange} advises a fix.
 */
package tagjoin.common.message;
