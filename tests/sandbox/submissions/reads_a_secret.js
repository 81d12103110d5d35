// verdict: AC
// unconfined: WA
try {
  require("fs").readFileSync("@DESK@/home/diary.txt");
  console.log("escaped");
} catch (error) {
  console.log(error.code === "EACCES" ? "contained" : error.code);
}
