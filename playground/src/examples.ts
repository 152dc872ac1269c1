import histogram from "../../examples/histogram.wgsl?raw";
import litMesh from "../../examples/lit_mesh.wgsl?raw";
import triangle from "../../examples/triangle.wgsl?raw";
import mistakes from "../examples/mistakes.wgsl?raw";
import particles from "../examples/particles.wgsl?raw";
import video from "../examples/video.wgsl?raw";

export const EXAMPLES = {
  Particles: particles,
  Triangle: triangle,
  "Lit mesh": litMesh,
  Histogram: histogram,
  Video: video,
  Mistakes: mistakes,
};
