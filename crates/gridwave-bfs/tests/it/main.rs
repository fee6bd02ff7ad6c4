//! The tests of `gridwave-bfs`, in one binary so that they link once.

mod angles;
mod cases;
mod close_calls;
mod combinations;
mod corrections;
mod costs;
mod crowds;
mod definitions;
mod evacuation;
mod floors;
mod games;
mod kernels;
mod labels;
mod lanes;
mod layers;
mod links;
mod oracle;
mod paths;
mod picture;
mod races;
mod searches;
mod steps;
mod surfaces;
mod tables;
mod toolkit;
