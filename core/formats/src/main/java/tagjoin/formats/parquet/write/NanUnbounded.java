package tagjoin.formats.parquet.write;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;

/**
 * Drops the statistics of a page with a NaN, which leaves its whole chunk without bounds or an
 * index. parquet-java's bounds leave NaN out, so a reader that sorts it above every number would
 * skip its row when asked for {@code x > 100}.
 */
final class NanUnbounded {
  private NanUnbounded() {}

  /** Returns a writer that passes every call on to {@code pages}, with such statistics emptied. */
  static PageWriter around(PageWriter pages) {
    InvocationHandler forward =
        (proxy, method, arguments) -> {
          for (int i = 0; i < method.getParameterCount(); i++) {
            if (arguments[i] instanceof Statistics<?> statistics && statistics.getNanCount() > 0) {
              arguments[i] = Statistics.getBuilderForReading(statistics.type()).build();
            }
          }
          try {
            return method.invoke(pages, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (PageWriter)
        Proxy.newProxyInstance(
            PageWriter.class.getClassLoader(), new Class<?>[] {PageWriter.class}, forward);
  }
}
