package org.veilsearch.core.internal.ring;

/**
 * The FFT in Java, in the layout of {@link FftRing}, bit for bit the same on every JVM. The degree is the array's length.
 *
 * <p>PEKS trapdoors are computed with it, and a keyword must keep its trapdoor forever. Reordering or fusing any
 * operation here changes the format of every PEKS key.
 */
public final class StrictFft {
    private StrictFft() {}

    public static void forward(double[] a) {
        int points = a.length / 2;
        double[] roots = FftRoots.forDegree(a.length);
        for (int half = points / 2, root = 1; half > 0; half /= 2) {
            for (int start = 0; start < points; start += 2 * half, root++) {
                double wRe = roots[root];
                double wIm = roots[points + root];
                for (int i = start; i < start + half; i++) {
                    int j = i + half;
                    double re = a[j] * wRe - a[points + j] * wIm;
                    double im = a[j] * wIm + a[points + j] * wRe;
                    a[j] = a[i] - re;
                    a[points + j] = a[points + i] - im;
                    a[i] += re;
                    a[points + i] += im;
                }
            }
        }
    }

    public static void inverse(double[] a) {
        int points = a.length / 2;
        double[] roots = FftRoots.forDegree(a.length);
        for (int half = 1; half < points; half *= 2) {
            for (int start = 0, root = points / (2 * half); start < points; start += 2 * half, root++) {
                double wRe = roots[root];
                double wIm = roots[points + root];
                for (int i = start; i < start + half; i++) {
                    int j = i + half;
                    double re = a[i] - a[j];
                    double im = a[points + i] - a[points + j];
                    a[i] += a[j];
                    a[points + i] += a[points + j];
                    a[j] = re * wRe + im * wIm;
                    a[points + j] = im * wRe - re * wIm;
                }
            }
        }
        double scale = 1.0 / points;
        for (int i = 0; i < a.length; i++) {
            a[i] *= scale;
        }
    }

    /** The transform of integer coefficients. */
    public static double[] forwardNew(int[] coefficients) {
        double[] values = new double[coefficients.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = coefficients[i];
        }
        forward(values);
        return values;
    }

    /** The output may be one of the inputs. */
    public static void multiply(double[] out, double[] a, double[] b) {
        for (int re = 0, im = out.length / 2; im < out.length; re++, im++) {
            double real = a[re] * b[re] - a[im] * b[im];
            out[im] = a[re] * b[im] + a[im] * b[re];
            out[re] = real;
        }
    }

    /** The inner product a c* + b d* of the pairs (a, b) and (c, d), where * is the adjoint. */
    public static double[] innerProductNew(double[] a, double[] b, double[] c, double[] d) {
        double[] out = new double[a.length];
        for (int re = 0, im = out.length / 2; im < out.length; re++, im++) {
            out[re] = (a[re] * c[re] + a[im] * c[im]) + (b[re] * d[re] + b[im] * d[im]);
            out[im] = (a[im] * c[re] - a[re] * c[im]) + (b[im] * d[re] - b[re] * d[im]);
        }
        return out;
    }

    /** From a(x) = even(x^2) + x odd(x^2) to its halves, all transformed. The degree of a is at least 4. */
    public static void split(double[] a, double[] even, double[] odd) {
        int points = a.length / 2;
        int pairs = points / 2;
        double[] roots = FftRoots.forDegree(a.length);
        for (int j = 0; j < pairs; j++) {
            double re = (a[2 * j] - a[2 * j + 1]) * 0.5;
            double im = (a[points + 2 * j] - a[points + 2 * j + 1]) * 0.5;
            even[j] = (a[2 * j] + a[2 * j + 1]) * 0.5;
            even[pairs + j] = (a[points + 2 * j] + a[points + 2 * j + 1]) * 0.5;
            odd[j] = re * roots[pairs + j] + im * roots[points + pairs + j];
            odd[pairs + j] = im * roots[pairs + j] - re * roots[points + pairs + j];
        }
    }

    /** Undoes {@link #split}. */
    public static void merge(double[] a, double[] even, double[] odd) {
        int points = a.length / 2;
        int pairs = points / 2;
        double[] roots = FftRoots.forDegree(a.length);
        for (int j = 0; j < pairs; j++) {
            double re = odd[j] * roots[pairs + j] - odd[pairs + j] * roots[points + pairs + j];
            double im = odd[j] * roots[points + pairs + j] + odd[pairs + j] * roots[pairs + j];
            a[2 * j] = even[j] + re;
            a[2 * j + 1] = even[j] - re;
            a[points + 2 * j] = even[pairs + j] + im;
            a[points + 2 * j + 1] = even[pairs + j] - im;
        }
    }
}
