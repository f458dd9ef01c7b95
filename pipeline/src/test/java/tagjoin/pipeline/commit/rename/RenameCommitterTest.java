package tagjoin.pipeline.commit.rename;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.CommitterContract;
import tagjoin.storage.Storage;

class RenameCommitterTest extends CommitterContract {
  @Override
  protected String outputSettings() {
    return "output: {path: 'out/${day}'}";
  }

  @Override
  protected void addForeignData(Committer output) throws IOException {
    Files.createDirectories(foreignFileIn(output).getParent());
    Files.writeString(foreignFileIn(output), "mine");
  }

  @Override
  protected boolean hasForeignData(Committer output) throws IOException {
    return Files.readString(foreignFileIn(output)).equals("mine");
  }

  private static Path foreignFileIn(Committer output) {
    return Storage.asLocal(output.path()).resolve("thesis.txt");
  }
}
