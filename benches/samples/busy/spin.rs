extern "C" {
    fn clock() -> i64;
}

pub fn spin(round: i32) -> f64 {
    let now = || unsafe { clock() };
    let began = now();
    while now() - began < 200_000 {}
    (now() - began) as f64 / 1000.0
}
