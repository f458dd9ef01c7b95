package tagjoin.pipeline.commit.rename;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobFingerprints;
import tagjoin.spec.JobSpec;
import tagjoin.storage.Storage;

/** Keeps a job from reading its own outputs by accident. */
final class OwnOutputs {
  private OwnOutputs() {}

  /**
   * Lists the job's input files. A glob skips the job's own outputs unless it asks for them, and a
   * path that leads into this run's output is refused.
   */
  static Inputs listInputs(JobSpec job, Path out, Engine engine, FileVersions fileVersions)
      throws IOException {
    List<Path> own = List.of(Storage.real(out), Storage.real(WorkFolder.of(out).getParent()));
    Inputs.OwnFolders folders =
        new Inputs.OwnFolders() {
          @Override
          public boolean contains(Path folder) throws IOException {
            return isWrittenNow(folder)
                || PublishedFolder.at(Storage.of(folder, engine.conf()), folder)
                    .filter(
                        other -> other.provenance().series().equals(JobFingerprints.ofSeries(job)))
                    .isPresent();
          }

          @Override
          public boolean isWrittenNow(Path folder) throws IOException {
            return own.contains(Storage.real(folder));
          }
        };
    Inputs inputs = Inputs.list(job, engine, folders, fileVersions);
    for (InputFile file : inputs.files()) {
      Path real = Storage.real(file.content());
      if (Storage.isWithin(file.path(), out)
          || own.stream().anyMatch(folder -> Storage.isWithin(real, folder))) {
        throw TagjoinException.wrongJob(
            "The output %s would contain the input %s. Give the output a folder of its own.",
            Storage.show(out), file.name());
      }
    }
    return inputs;
  }
}
