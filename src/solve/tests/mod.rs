mod batches;
mod merging;
mod scripted;
