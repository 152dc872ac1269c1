mod constant;
