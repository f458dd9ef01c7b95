package tagjoin.pipeline.commit;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.report.Report;

/** One run's report, and the folder that the paths of its parts and receipts start from. */
public record RunFiles(FileSystem fs, Path folder, Report report) {}
