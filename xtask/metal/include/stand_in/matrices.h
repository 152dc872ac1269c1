namespace metal {

template <class T, int C, int R> struct matrix {
    using Column = vec<T, R>;
    using Row = vec<T, C>;
    Column columns[C];

    matrix() = default;
    explicit matrix(T diagonal) {
        for (int c = 0; c < C; c++) {
            for (int r = 0; r < R; r++) {
                columns[c][r] = c == r ? diagonal : T(0);
            }
        }
    }
    template <class From> explicit matrix(matrix<From, C, R> from) {
        for (int c = 0; c < C; c++) {
            columns[c] = Column(from.columns[c]);
        }
    }
    template <class... Rest, class = typename stand_in::when<sizeof...(Rest) + 1 == C>::type>
    matrix(Column first, vec<Rest, R>... rest) : columns{first, rest...} {}

    // A column is in the address space of its matrix.
    thread Column& operator[](uint c) thread& { return columns[checked(c)]; }
    device Column& operator[](uint c) device& { return columns[checked(c)]; }
    threadgroup Column& operator[](uint c) threadgroup& { return columns[checked(c)]; }
    const thread Column& operator[](uint c) const thread& { return columns[checked(c)]; }
    const device Column& operator[](uint c) const device& { return columns[checked(c)]; }
    constant Column& operator[](uint c) constant& { return columns[checked(c)]; }
    // To clang, the result of a call is in none of them.
    Column operator[](uint c) && { return columns[checked(c)]; }

    friend matrix operator+(matrix a, matrix b) {
        for (int c = 0; c < C; c++) {
            a[c] += b[c];
        }
        return a;
    }
    friend matrix operator-(matrix a, matrix b) { return a + b * T(-1); }
    friend matrix operator*(T factor, matrix m) { return m * factor; }
    friend matrix operator*(matrix m, T factor) {
        for (int c = 0; c < C; c++) {
            m[c] *= factor;
        }
        return m;
    }
    friend Column operator*(matrix m, Row v) {
        Column sum = m[0] * v[0];
        for (int c = 1; c < C; c++) {
            sum += m[c] * v[c];
        }
        return sum;
    }
    friend Row operator*(Column v, matrix m) { return transpose(m) * v; }
    template <int N> friend matrix<T, N, R> operator*(matrix a, matrix<T, N, C> b) {
        matrix<T, N, R> product;
        for (int n = 0; n < N; n++) {
            product[n] = a * b[n];
        }
        return product;
    }

  private:
    static uint checked(uint column) { return stand_in::require(column < C), column; }
};

template <class T, int C, int R> matrix<T, R, C> transpose(matrix<T, C, R> m) {
    matrix<T, R, C> turned(0);
    for (int c = 0; c < C; c++) {
        for (int r = 0; r < R; r++) {
            turned[r][c] = m[c][r];
        }
    }
    return turned;
}

template <class T> T determinant(matrix<T, 2, 2> m) { return m[0].x * m[1].y - m[1].x * m[0].y; }

// By minors along the first row.
template <class T, int N> T determinant(matrix<T, N, N> m) {
    T sum = 0;
    for (int skipped = 0; skipped < N; skipped++) {
        matrix<T, N - 1, N - 1> minor(0);
        for (int c = 0; c < N - 1; c++) {
            for (int r = 0; r < N - 1; r++) {
                minor[c][r] = m[c + (c >= skipped)][r + 1];
            }
        }
        T term = m[skipped].x * determinant(minor);
        sum += skipped % 2 ? -term : term;
    }
    return sum;
}

#define STAND_IN_MATRICES(T, C)                                                                    \
    using T##C##x2 = matrix<T, C, 2>;                                                              \
    using T##C##x3 = matrix<T, C, 3>;                                                              \
    using T##C##x4 = matrix<T, C, 4>;

STAND_IN_MATRICES(float, 2)
STAND_IN_MATRICES(float, 3)
STAND_IN_MATRICES(float, 4)
STAND_IN_MATRICES(half, 2)
STAND_IN_MATRICES(half, 3)
STAND_IN_MATRICES(half, 4)

} // namespace metal
