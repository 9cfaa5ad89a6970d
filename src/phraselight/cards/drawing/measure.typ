#context {
  let em = 100pt
  let sizes = data.map(run => {
    let above = measure(set-run(run, em, run.text, top-edge: "bounds"))
    let below = measure(set-run(run, em, run.text, bottom-edge: "bounds"))
    (above.width / em, above.height / em, below.height / em)
  })
  [#metadata(sizes) <sizes>]
}
