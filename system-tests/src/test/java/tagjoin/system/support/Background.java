package tagjoin.system.support;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Runs something on a thread of its own. */
public final class Background {
  private Background() {}

  public static <T> CompletableFuture<T> start(Callable<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    new Thread(
            () -> {
              try {
                result.complete(work.call());
              } catch (Exception | AssertionError e) {
                result.completeExceptionally(e);
              }
            })
        .start();
    return result;
  }
}
