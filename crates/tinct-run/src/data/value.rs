/// A value as the host gives and gets it. The shader's own types say what it becomes.
///
/// With the `serde` feature it is plain JSON, in which the floats that JSON lacks are the strings
/// `"inf"`, `"-inf"` and `"nan"`.
///
/// ```
/// use tinct::run::Value;
///
/// assert_eq!(Value::from([1, 2]), Value::List(vec![Value::Integer(1), Value::Integer(2)]));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `i32` or `u32`, atomic or not. It is also taken for a float.
    Integer(i64),
    /// An `f32` or `f16`. One that comes from a shader is the shortest decimal that gives the same
    /// `f32`, so `0.1` comes back as `0.1`.
    Float(f64),
    /// A vector, the columns of a matrix, an array, or the `u32` words of a `buffer`.
    List(Vec<Value>),
    /// A struct's members by name, or the description of a texture.
    Struct(Vec<(String, Value)>),
    /// The whole of a variable as it is in memory.
    Bytes(Vec<u8>),
}

impl Value {
    /// A struct with these members.
    ///
    /// ```
    /// let light = tinct::run::Value::of([("range", 20.into())]);
    /// assert_eq!(light, tinct::run::Value::Struct(vec![("range".into(), 20.into())]));
    /// ```
    pub fn of<'a>(members: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        Value::Struct(members.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    /// The member of a struct that has this name.
    ///
    /// ```
    /// let light = tinct::run::Value::of([("range", 20.into())]);
    /// assert_eq!((light.member("range"), light.member("hue")), (Some(&20.into()), None));
    /// ```
    pub fn member(&self, name: &str) -> Option<&Value> {
        let Value::Struct(members) = self else { return None };
        members.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The items of a list.
    ///
    /// ```
    /// assert_eq!(tinct::run::Value::from([1, 2, 3]).items().unwrap().len(), 3);
    /// ```
    pub fn items(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    /// An integer or a float, as a float.
    ///
    /// ```
    /// assert_eq!(tinct::run::Value::from(3).number(), Some(3.0));
    /// ```
    pub fn number(&self) -> Option<f64> {
        match *self {
            Value::Integer(value) => Some(value as f64),
            Value::Float(value) => Some(value),
            _ => None,
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value::Bool(value)
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Value {
        Value::Integer(value.into())
    }
}

impl From<u32> for Value {
    fn from(value: u32) -> Value {
        Value::Integer(value.into())
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Value {
        Value::Float(value)
    }
}

impl From<f32> for Value {
    fn from(value: f32) -> Value {
        // The decimal is rounded twice on its way back, which can miss.
        let short = value.to_string().parse().ok().filter(|&short: &f64| short as f32 == value);
        Value::Float(short.unwrap_or(value.into()))
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}
